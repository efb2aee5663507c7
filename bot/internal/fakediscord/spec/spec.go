// Package spec checks request bodies against Discord's own OpenAPI description.
// Only tests import it, and the description is no part of this repository.
package spec

import (
	"bytes"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Validator is the type of fakediscord's Options.Validate.
type Validator = func(method, route string, body []byte) error

// Load reads the file named by DISCORD_OPENAPI, or else the copy beside the
// checkout. It returns nil if that is not set and there is no such copy.
var Load = sync.OnceValues(func() (Validator, error) {
	name := os.Getenv("DISCORD_OPENAPI")
	raw, err := os.ReadFile(name)
	if name == "" {
		_, here, _, _ := runtime.Caller(0)
		if raw, err = os.ReadFile(filepath.Join(here, "../../../../../../shared/discord-openapi/openapi.json")); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
	}
	if err != nil {
		return nil, err
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	d := &description{compiler: jsonschema.NewCompiler()}
	return d.validate, d.compiler.AddResource("mem:///discord", doc)
})

// The description wants a number here, where Discord's documentation and its own answers have a string.
var quotedPermissions = regexp.MustCompile(`("default_member_permissions":)"(\d+)"`)

type description struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler // remembers what it has compiled
}

func (d *description) validate(method, route string, body []byte) error {
	d.mu.Lock()
	schema, err := d.compiler.Compile("mem:///discord#/paths/" + url.PathEscape(strings.ReplaceAll(route, "/", "~1")) +
		"/" + strings.ToLower(method) + "/requestBody/content/application~1json/schema")
	d.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(quotedPermissions.ReplaceAll(body, []byte("$1$2"))))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
