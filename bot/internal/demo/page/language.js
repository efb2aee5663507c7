// This module holds the chosen language, and the words that a Discord client would add to the bot's in that language.

const WORDS_BY_LANGUAGE = {
  en: {
    used: "used",
    deleted: "Original message was deleted",
    onlyYou: "only you can see this",
    newMessages: "New messages",
    archived: "Archived",
    select: "Select",
    cancel: "Cancel",
    submit: "Submit",
  },
  es: {
    used: "ha usado",
    deleted: "Se ha eliminado el mensaje original",
    onlyYou: "solo tú puedes verlo",
    newMessages: "Mensajes nuevos",
    archived: "Archivado",
    select: "Seleccionar",
    cancel: "Cancelar",
    submit: "Enviar",
  },
  pt: {
    used: "usou",
    deleted: "A mensagem original foi excluída",
    onlyYou: "só você pode ver",
    newMessages: "Novas mensagens",
    archived: "Arquivado",
    select: "Selecionar",
    cancel: "Cancelar",
    submit: "Enviar",
  },
};

let locale = "en-GB";

export function currentLocale() {
  return locale;
}

// setLocale takes one of Discord's locales, such as "pt-BR". It also tells screen readers which parts of the page are
// in that language.
export function setLocale(newLocale) {
  locale = newLocale;
  for (const part of document.querySelectorAll("#thread, #channel, #dms, #below, #offers, dialog")) {
    part.lang = locale;
  }
}

// words returns the client's words in the chosen language, or in English if the demo lacks that language.
export function words() {
  const [language] = locale.split("-");
  return WORDS_BY_LANGUAGE[language] ?? WORDS_BY_LANGUAGE.en;
}
