// Package spec checks the bodies of requests against Discord's own OpenAPI description. Only tests import the package.
// The description itself is not part of this repository.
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

// Validator returns an error if a request's JSON body does not fit the OpenAPI file. A Validator is for the field
// Validate of fakediscord.Options.
type Validator = func(method, route string, body []byte) error

// Load returns a Validator for the OpenAPI file that DISCORD_OPENAPI names. If that variable is not set,
// Load looks for a copy beside the checkout, and returns a nil Validator if there is no copy. The file is read once.
var Load = sync.OnceValues(load)

// descriptionURL is the name under which the schema compiler holds the OpenAPI file. Nothing is fetched from it.
const descriptionURL = "mem:///discord"

func load() (Validator, error) {
	path := os.Getenv("DISCORD_OPENAPI")
	isOptional := path == ""
	if isOptional {
		path = pathBesideCheckout()
	}
	raw, err := os.ReadFile(path)
	if isOptional && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}

	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	d := &description{compiler: jsonschema.NewCompiler()}
	if err := d.compiler.AddResource(descriptionURL, document); err != nil {
		return nil, err
	}
	return d.validate, nil
}

func pathBesideCheckout() string {
	_, thisFile, _, _ := runtime.Caller(0)
	checkout := filepath.Join(filepath.Dir(thisFile), "../../../..")
	return filepath.Join(checkout, "../shared/discord-openapi/openapi.json")
}

type description struct {
	// mu guards the compiler, which keeps each schema that it has compiled and is not safe for concurrent use.
	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// quotedPermissions matches a command's permissions, which the bot sends as a string. Discord's documentation and its
// own responses use a string, but the OpenAPI file demands a number, so validate removes the quotes.
var quotedPermissions = regexp.MustCompile(`("default_member_permissions":)"(\d+)"`)

func (d *description) validate(method, route string, body []byte) error {
	schema, err := d.bodySchema(method, route)
	if err != nil {
		return err
	}

	unquoted := quotedPermissions.ReplaceAll(body, []byte("$1$2"))
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(unquoted))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

// bodySchema returns the schema for the JSON body of one route.
func (d *description) bodySchema(method, route string) (*jsonschema.Schema, error) {
	// A JSON pointer writes a slash inside a key as "~1".
	routeKey := url.PathEscape(strings.ReplaceAll(route, "/", "~1"))
	pointer := "/paths/" + routeKey + "/" + strings.ToLower(method) + "/requestBody/content/application~1json/schema"

	d.mu.Lock()
	defer d.mu.Unlock()
	return d.compiler.Compile(descriptionURL + "#" + pointer)
}
