// Package storage keeps games and win tallies in JSON files. It knows no game's rules and nothing of Discord.
//
// Each server has a folder, and each open game has a file in that folder, so that a move rewrites only its own game.
// Every write is atomic, and is synced before the call returns. A missing file counts as empty. An unreadable file is
// an error, and is never written over. docs/data.md describes the files.
//
// # Ratings, seasons and debts are computed here
//
// Despite its name, this package also computes Elo ratings (ratings.go), the order of players (ranking.go), seasons
// (seasons.go), all-time totals and titles (careers.go), and play debts (debts.go). That work would suit a package of
// its own, but its types and methods are exported from here. Whatever is exported has been released, and so it stays.
package storage
