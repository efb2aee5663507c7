package storage

import "slices"

// A sorted is a list that is kept in order. No two items may compare as equal, and an item must be removed from the
// list before anything that affects the item's order is changed.
type sorted[T any] struct {
	items   []T
	compare func(a, b T) int
}

// index returns the position that an item has in the list, or would have if the item were inserted.
func (s *sorted[T]) index(item T) int {
	i, _ := slices.BinarySearchFunc(s.items, item, s.compare)
	return i
}

func (s *sorted[T]) insert(item T) { s.items = slices.Insert(s.items, s.index(item), item) }

// remove deletes an item, which must be in the list.
func (s *sorted[T]) remove(item T) {
	i := s.index(item)
	s.items = slices.Delete(s.items, i, i+1)
}
