package risk

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// longestScript is far more than a person reads before approving.
	longestScript = 32 << 10
	deepestScript = 4
	// unknown stands in for the part of a word that only running the script would tell.
	unknown = "\x00"
)

func (j *judge) script(source string) {
	if len(source) > longestScript || j.depth == deepestScript || strings.Contains(source, unknown) {
		j.flag(opaque)
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		j.flag(opaque)
		return
	}
	j.depth++
	syntax.Walk(file, func(node syntax.Node) bool {
		j.node(node)
		return true
	})
	j.depth--
}

var (
	secretName  = regexp.MustCompile(`(?i)token|secret|passw|credential|(^|_)key($|_)`)
	steeringVar = regexp.MustCompile(`^(PATH|LD_.*|DYLD_.*|BASH_ENV|ENV|NODE_OPTIONS|GIT_(DIR|WORK_TREE|SSH.*|CONFIG.*|EXEC_PATH))$`)
)

func (j *judge) node(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.CallExpr:
		var args []string
		for _, word := range node.Args {
			args = append(args, literal(word.Parts))
		}
		j.command(args)
	case *syntax.Redirect:
		if node.Op != syntax.Hdoc && node.Op != syntax.DashHdoc && node.Op != syntax.WordHdoc {
			j.operand(literal(node.Word.Parts))
		}
	case *syntax.ParamExp:
		if node.Param != nil && secretName.MatchString(node.Param.Value) {
			j.flag(secrets)
		}
	case *syntax.Assign:
		if node.Name != nil && steeringVar.MatchString(node.Name.Value) {
			j.flag(opaque)
		}
	case *syntax.DeclClause:
		if len(node.Args) == 0 || len(node.Args) == 1 && node.Args[0].Name == nil {
			j.flag(secrets) // prints every variable
		}
	case *syntax.FuncDecl:
		j.flag(opaque)
	}
}

var (
	escaped     = regexp.MustCompile(`\\(.)`)
	alternation = regexp.MustCompile(`\{.*,.*\}`)
)

// literal gives a word's text with its quoting removed.
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(escaped.ReplaceAllString(part.Value, "$1"))
			if alternation.MatchString(part.Value) {
				text.WriteString(unknown)
			}
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
			if part.Dollar && strings.Contains(part.Value, `\`) {
				text.WriteString(unknown)
			}
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		default:
			text.WriteString(unknown)
		}
	}
	return text.String()
}

var attachedPath = regexp.MustCompile(`^(?:-[A-Za-z]|@|file://)([/~.].*)|^[^/]*=@?(.+)`)

// operand judges an argument that may name a file, alone or as in --out=FILE, -oFILE or @FILE.
func (j *judge) operand(arg string) {
	if strings.Contains(arg, unknown) {
		j.flag(opaque)
		return
	}
	if match := attachedPath.FindStringSubmatch(arg); match != nil {
		j.path(match[1] + match[2])
	}
	j.path(arg)
}
