package native

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ebitengine/purego"
)

// notInGNUstep are documented by Apple, but newer than what GNUstep 0.29 has. On a Mac they are checked too.
var notInGNUstep = []string{
	"-[NSStatusItem button]", "-[NSApplication dockTile]", "-[NSDockTile setBadgeLabel:]", "-[NSImage setTemplate:]", "-[NSMenu removeAllItems]",
}

var methodName = regexp.MustCompile(`^"([-+])\[(\w+) ([\w:]+)\]"$`)

// appKit loads Apple's, or else GNUstep's.
func appKit(t *testing.T) uintptr {
	path := "/System/Library/Frameworks/AppKit.framework/AppKit"
	if runtime.GOOS != "darwin" {
		plain, _ := filepath.Glob("/usr/lib/libgnustep-gui.so.*")
		multiarch, _ := filepath.Glob("/usr/lib/*/libgnustep-gui.so.*")
		if found := slices.Concat(plain, multiarch); found != nil {
			path = found[0]
		} else {
			t.Skip("GNUstep is missing; `build/setup.sh test` installs it")
		}
	}
	library, err := purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func TestEveryMessageExistsAndGetsItsArguments(t *testing.T) {
	library := appKit(t)
	var class, selector func(string) uintptr
	var instanceMethod, classMethod func(class, selector uintptr) uintptr
	purego.RegisterLibFunc(&class, library, "objc_getClass")
	purego.RegisterLibFunc(&selector, library, "sel_registerName")
	purego.RegisterLibFunc(&instanceMethod, library, "class_getInstanceMethod")
	purego.RegisterLibFunc(&classMethod, library, "class_getClassMethod")
	exists := func(kind, owner, name string) bool {
		lookUp := map[string]func(_, _ uintptr) uintptr{"-": instanceMethod, "+": classMethod}[kind]
		return class(owner) != 0 && lookUp(class(owner), selector(name)) != 0
	}
	if exists("-", "NSMenu", "addItems:") || exists("+", "NSMenu", "addItem:") {
		t.Fatal("the look-up accepts a mistake")
	}

	found := map[string]bool{}
	files, _ := filepath.Glob("*_darwin.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			literal, args := message(node)
			if literal == "" {
				continue
			}
			parts, method := methodName.FindStringSubmatch(literal), strings.Trim(literal, `"`)
			switch {
			case parts == nil:
				t.Errorf("%s: %s is not a method's name", name, literal)
			case strings.Count(method, ":") != args:
				t.Errorf("%s: %s gets %d arguments", name, method, args)
			// Apple may keep an initialiser in the private subclass that alloc returns.
			case exists(parts[1], parts[2], parts[3]) || exists(parts[1], "NSConcrete"+strings.TrimPrefix(parts[2], "NS"), parts[3]):
				found[method] = true
			case runtime.GOOS == "darwin" || !slices.Contains(notInGNUstep, method):
				t.Errorf("%s: there is no %s", name, method)
			}
		}
	}
	if t.Logf("%d methods found", len(found)); len(found) == 0 {
		t.Error("no message was checked")
	}
}

// message returns the literal name in a call of send or sendClass, and how many arguments follow it.
func message(node ast.Node) (literal string, args int) {
	call, _ := node.(*ast.CallExpr)
	if call == nil {
		return "", 0
	}
	function, _ := call.Fun.(*ast.Ident)
	at, sends := map[string]int{"send": 1, "sendClass": 0}[function.String()]
	if !sends {
		return "", 0
	}
	if name, ok := call.Args[at].(*ast.BasicLit); ok {
		literal = name.Value
	}
	return literal, len(call.Args) - at - 1
}
