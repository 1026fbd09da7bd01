package risk

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// longestScript is far more than a person reads before approving.
	longestScript = 32 << 10
	deepest       = 8
	// unknown stands in for the part of a word that only running the script would tell.
	unknown = "\x00"
)

func (j *judge) script(source string) {
	if len(source) > longestScript || strings.Contains(source, unknown) {
		j.flag(opaque)
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		j.flag(opaque)
		return
	}
	j.deeper(func() {
		syntax.Walk(file, func(node syntax.Node) bool {
			j.node(node)
			return true
		})
	})
	if j.queries && droppingSQL.MatchString(source) { // however it reaches the client
		j.flag(removes)
	}
}

func (j *judge) deeper(look func()) {
	if j.depth == deepest {
		j.flag(opaque)
		return
	}
	j.depth++
	look()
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
			text.WriteString(quoted(part.Parts))
		default:
			text.WriteString(unknown)
		}
	}
	return text.String()
}

func quoted(parts []syntax.WordPart) string {
	if len(parts) == 1 {
		if subst, is := parts[0].(*syntax.CmdSubst); is {
			return hereText(subst)
		}
	}
	return literal(parts)
}

// hereText sees through "$(cat <<'EOF' …)", which is how agents write a long argument.
func hereText(subst *syntax.CmdSubst) string {
	if len(subst.Stmts) != 1 || len(subst.Stmts[0].Redirs) != 1 {
		return unknown
	}
	call, isCall := subst.Stmts[0].Cmd.(*syntax.CallExpr)
	here := subst.Stmts[0].Redirs[0].Hdoc
	if !isCall || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || here == nil || here.Lit() == "" {
		return unknown
	}
	return strings.TrimRight(here.Lit(), "\n")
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
