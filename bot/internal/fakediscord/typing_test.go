package fakediscord

import (
	"slices"
	"strings"
	"testing"
)

// newSpanishProbe registers the command "/a b timer:CHOICE" with a translation, and sets Ana's client to Spanish.
func newSpanishProbe(t *testing.T) *probe {
	t.Helper()
	p := newProbe(t, nil)
	p.want(accepted, "PUT", commandsPath, `[{"name":"a","description":"a","options":[
		{"type":1,"name":"b","description":"Open","description_localizations":{"es-ES":"Abrir"},"options":[
			{"type":3,"name":"timer","description":"Time","description_localizations":{"es-ES":"Tiempo"},
				"choices":[{"name":"off","value":"none","name_localizations":{"es-ES":"sin reloj"}}]}]}]}]`)
	p.Edit(func() { p.ana.Locale = "es-ES" })
	return p
}

func TestCompletionsAreInTheUsersLanguage(t *testing.T) {
	t.Parallel()
	p := newSpanishProbe(t)
	cases := []struct {
		user  *User
		typed string
		want  Completion
	}{
		{p.ana, "/a", Completion{Text: "/a b ", Label: "/a b", About: "Abrir"}},
		{p.ana, "/a b t", Completion{Text: "/a b timer:", Label: "timer", About: "Tiempo"}},
		{p.ana, "/a b timer:s", Completion{Text: "/a b timer:sin reloj ", Label: "sin reloj"}},
		{p.ben, "/a b timer:", Completion{Text: "/a b timer:off ", Label: "off"}},
	}
	for _, c := range cases {
		got := p.Complete(t.Context(), c.user, p.channel, c.typed)
		if !slices.Equal(got, []Completion{c.want}) {
			t.Errorf("%s is offered %v for %q, want %v", c.user.Name, got, c.typed, c.want)
		}
	}
}

func TestACommandCarriesItsIDAndTheValueOfAChoiceByEitherName(t *testing.T) {
	t.Parallel()
	p := newSpanishProbe(t)
	id := p.Commands(everyGuild)[0].ID
	for _, typed := range []string{"/a b timer:sin reloj", "/a b timer:off"} {
		in, err := p.Run(p.ana, p.channel, typed)
		if err != nil {
			t.Fatal(err)
		}
		data := string(in.event)
		if id == "" || !strings.Contains(data, `"id":"`+id+`"`) || !strings.Contains(data, `"value":"none"`) {
			t.Errorf("%q, of the command with id %q, is sent as %s", typed, id, data)
		}
	}
}
