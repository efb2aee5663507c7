package community

import (
	"cmp"
	"log/slog"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// autoLanguage is the choice that gives each game the language of the player who opens the game.
const autoLanguage = "auto"

// settingsRoute returns /liarsadmin settings, which changes the settings that are given as options. With no options it
// only shows the settings.
func settingsRoute(languages []chat.Locale) command.Route {
	return command.Route{
		Command: "settings",
		Run: func(r *command.Request) error {
			if len(r.In.Options) == 0 {
				return handleShowSettings(r)
			}
			return handleChangeSettings(r, languages)
		},
		Suggest: suggestServerCurrencies,
		Options: []chat.Option{
			languageOption(languages),
			{Name: "speech", Type: chat.Boolean},
			{Name: "timer", Type: chat.Text, Choices: game.Timers},
			CurrencyOption,
			{Name: "recap", Type: chat.Boolean},
		},
	}
}

func languageOption(languages []chat.Locale) chat.Option {
	option := chat.Option{Name: "language", Type: chat.Text, Choices: []string{autoLanguage}}
	for _, language := range languages {
		option.Choices = append(option.Choices, string(language))
	}

	// A language's code, such as "pt-BR", is its own label and is never translated.
	for _, choice := range option.Choices {
		option.Labels = append(option.Labels, chat.Words{English: choice})
	}
	return option
}

func handleShowSettings(r *command.Request) error {
	settings, err := r.Tables.Settings(r.Venue.Scope)
	if err != nil {
		return err
	}

	r.Page.Line("liarsadmin.settings.title")
	showSettings(r.Page, settings)
	return nil
}

func handleChangeSettings(r *command.Request, languages []chat.Locale) error {
	languageChoice := r.Choice("language", "")
	language, ok := parseLanguage(languageChoice, languages)
	if !ok {
		return command.ErrUnknown
	}
	timer := game.Timer(r.Choice("timer", ""))
	if _, ok := timer.Length(); !ok {
		return command.ErrUnknown
	}
	currency, err := Currency(r)
	if err != nil {
		return err
	}

	recap, setsRecap := r.In.Options["recap"]
	var recapChannel chat.ID
	if recap.Boolean {
		if r.Venue.AnswerOnly || r.BotDenied {
			return game.Refuse("liarsadmin.settings.cannot_recap")
		}
		recapChannel = r.Venue.Channel
	}

	// An option that was left out leaves its setting as it is.
	saved, err := r.Tables.EditSettings(r.Venue.Scope, func(settings *table.Settings) {
		if languageChoice != "" {
			settings.Language = language
		}
		if speech, ok := r.In.Options["speech"]; ok {
			settings.NoSpeech = !speech.Boolean
		}
		if setsRecap {
			settings.RecapChannel = recapChannel
		}
		settings.Timer = cmp.Or(timer, settings.Timer)
		settings.Currency = cmp.Or(currency, settings.Currency)
	})
	logChange(r, "settings changed", err,
		slog.Any("language", saved.Language),
		slog.Bool("speech", !saved.NoSpeech),
		slog.Any("timer", saved.Timer),
		slog.String("currency", saved.Currency),
		slog.Any("recap", saved.RecapChannel),
	)
	if err != nil {
		return err
	}

	r.Page.Line("liarsadmin.settings.saved")
	showSettings(r.Page, saved)
	return nil
}

// parseLanguage returns the language that a manager chose, and reports whether the choice is valid. The language is
// empty for autoLanguage, and also if no choice was made.
func parseLanguage(choice string, languages []chat.Locale) (chat.Locale, bool) {
	for _, language := range languages {
		if strings.EqualFold(string(language), choice) {
			return language, true
		}
	}
	return "", choice == "" || choice == autoLanguage
}

func showSettings(p *game.Page, settings table.Settings) {
	if settings.Language == "" {
		p.Line("liarsadmin.settings.any_language")
	} else {
		p.Line("liarsadmin.settings.language", text.Fields{"Language": settings.Language})
	}

	if settings.NoSpeech {
		p.Line("liarsadmin.settings.no_speech")
	} else {
		p.Line("liarsadmin.settings.speech")
	}

	turnLength, _ := settings.Timer.Length()
	if turnLength == 0 {
		p.Line("liarsadmin.settings.no_timer")
	} else {
		p.Line("liarsadmin.settings.timer", text.Fields{"Time": p.Span(turnLength)})
	}

	currency := currencyName(p, cmp.Or(settings.Currency, game.DefaultCurrency))
	p.Line("liarsadmin.settings.currency", text.Fields{"Currency": text.Escape(currency)})

	if settings.RecapChannel == 0 {
		p.Line("liarsadmin.settings.no_recap")
	} else {
		p.Line("liarsadmin.settings.recap", text.Fields{"Channel": settings.RecapChannel})
	}

	showBans(p, settings.Banned)
}
