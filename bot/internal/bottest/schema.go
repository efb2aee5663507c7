package bottest

import (
	"crypto/sha256"
	"sync"

	"liarsbot/bot/internal/fakediscord/spec"
)

// A requestKey identifies a request to Discord by everything that the API description checks.
type requestKey struct {
	method, route string
	bodyHash      [sha256.Size]byte
}

// loadValidator returns a function that checks a request against Discord's API description, or nil if there is no
// description on this machine. A check is slow and tests send the same requests again and again, so each distinct
// request is checked once and the verdict is remembered.
var loadValidator = sync.OnceValues(func() (spec.Validator, error) {
	validate, err := spec.Load()
	if err != nil || validate == nil {
		return nil, err
	}

	var mu sync.Mutex
	verdicts := map[requestKey]func() error{}
	return func(method, route string, body []byte) error {
		key := requestKey{method, route, sha256.Sum256(body)}

		mu.Lock()
		verdict, known := verdicts[key]
		if !known {
			verdict = sync.OnceValue(func() error { return validate(method, route, body) })
			verdicts[key] = verdict
		}
		mu.Unlock()

		return verdict()
	}, nil
})
