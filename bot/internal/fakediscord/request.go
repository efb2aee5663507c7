package fakediscord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"unicode/utf8"
)

const maxRequestBytes = 25 << 20

// A request is a REST request whose body has been read.
type request struct {
	*http.Request
	// body is the request's JSON, whether the JSON came alone or as one part of a multipart form.
	body    []byte
	uploads []File
}

func readRequest(r *http.Request) (request, error) {
	raw, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxRequestBytes))
	if err != nil {
		return request{}, err
	}

	mediaType, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if len(raw) == 0 || mediaType == "application/json" {
		return request{Request: r, body: raw}, nil
	}
	return readForm(r, multipart.NewReader(bytes.NewReader(raw), params["boundary"]))
}

// readForm reads a multipart form, which may hold only the JSON and some files that are numbered in order from 0.
func readForm(r *http.Request, form *multipart.Reader) (request, error) {
	req := request{Request: r}
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // Only a bare EOF ends the form. A wrapped EOF means a truncated form.
			return req, nil
		}
		if err != nil {
			return request{}, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return request{}, err
		}

		nextFile := fmt.Sprintf("files[%d]", len(req.uploads))
		switch part.FormName() {
		case "payload_json":
			req.body = data
		case nextFile:
			req.uploads = append(req.uploads, File{Name: part.FileName(), Data: data})
		default:
			return request{}, fmt.Errorf("unexpected part %q", part.FormName())
		}
	}
}

// decode reads JSON as a T, and refuses any key that T lacks. Discord would ignore such a key, but refusing the key
// shows up a misspelling in the bot.
func decode[T any](data []byte) (T, *Refusal) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()

	var value T
	if err := decoder.Decode(&value); err != nil {
		return value, badBody("%v", err)
	}
	return value, nil
}

// length counts characters, which is how Discord states its limits on text.
func length(text string) int {
	return utf8.RuneCountInString(text)
}

// isFilled reports whether the text has at least one character, and no more than most.
func isFilled(text string, most int) bool {
	return text != "" && length(text) <= most
}
