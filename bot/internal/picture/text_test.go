package picture

import "testing"

func TestLegibleNeverLeavesAMissingGlyph(t *testing.T) {
	t.Parallel()
	const handle = "@handle"

	tests := []struct{ name, want string }{
		{"Zoë", "Zoë"},
		{"Zoe\u0308", "Zoë"},
		{"Наташа", "Наташа"},
		{"🦜 𝓟𝓸𝓵𝓵𝔂 🦜", "Polly"},
		{"a\u202eb", "ab"},
		{"山田", handle},
		{"محمد", handle},
		{"Ana 山田", handle},
		{"🦜", handle},
		{"", handle},
	}
	for _, test := range tests {
		if got := Legible(test.name, handle); got != test.want {
			t.Errorf("Legible(%q) = %q, want %q", test.name, got, test.want)
		}
	}
}
