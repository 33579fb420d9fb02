package grammars

// slab hands out small slices from a few large allocations.
type slab[T any] struct {
	free []T
	// size doubles with each allocation, so that a small file wastes little.
	size int
}

const smallestSlab, largestSlab = 64, 512

func (s *slab[T]) take(count int) []T {
	if count > len(s.free) {
		s.size = min(max(2*s.size, smallestSlab), largestSlab)
		s.free = make([]T, max(count, s.size))
	}
	taken := s.free[:count:count]
	s.free = s.free[count:]
	return taken
}

func (s *slab[T]) clone(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	taken := s.take(len(items))
	copy(taken, items)
	return taken
}
