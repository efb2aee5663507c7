package main

// nicknames holds common names that the sources lack, by the country and label of a city or a region.
// An island that the sources do not list is given as a name of its region.
var nicknames = map[nameInCountry][]string{
	{"AR", "Buenos Aires"}:     {"CABA", "Bs As", "BsAs"},
	{"BR", "Belo Horizonte"}:   {"BH"},
	{"BR", "Minas Gerais"}:     {"Minas"},
	{"ES", "Balearic Islands"}: {"Illes Balears", "Mallorca", "Majorca", "Maiorca", "Menorca"},
	{"ES", "Basque Country"}:   {"Euskadi"},
	{"ES", "Canary Islands"}: {
		"Canarias", "Islas Canarias", "Ilhas Canárias", "Tenerife", "Gran Canaria", "Lanzarote",
	},
	{"ES", "Catalonia"}:     {"Catalunya"},
	{"MX", "Mexico City"}:   {"CDMX"},
	{"US", "Los Angeles"}:   {"LA"},
	{"US", "New York City"}: {"NYC"},
	{"US", "San Francisco"}: {"SF"},
}
