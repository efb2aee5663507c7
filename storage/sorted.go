package storage

import "slices"

// A sorted is a list that is kept in order. No two items may compare as equal.
type sorted[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (s *sorted[T]) index(item T) int {
	i, _ := slices.BinarySearchFunc(s.items, item, s.compare)
	return i
}

func (s *sorted[T]) insert(item T) { s.items = slices.Insert(s.items, s.index(item), item) }

func (s *sorted[T]) remove(item T) {
	i := s.index(item)
	s.items = slices.Delete(s.items, i, i+1)
}
