// Package style holds the one rule of the project's style that no linter checks.
package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"
)

// header returns the statement that comes before the condition of an if or a switch, or nil.
func header(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}

func isDeclaration(statement ast.Stmt) bool {
	assignment, isAssignment := statement.(*ast.AssignStmt)
	return isAssignment && assignment.Tok == token.DEFINE
}

// A reader skims a header for its condition, and misses any other work that it does.
// The linter's initClause check finds calls there, but not assignments.
func TestAHeaderOnlyDeclaresWhatItsConditionUses(t *testing.T) {
	t.Parallel()
	files := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if statement := header(node); statement != nil && !isDeclaration(statement) {
				t.Errorf("%s: move this statement to a line of its own", files.Position(statement.Pos()))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
