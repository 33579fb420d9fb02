package parallel

import (
	"slices"
	"testing"
)

func TestMapConvertsEachItemInItsPlace(t *testing.T) {
	for _, count := range []int{0, 1, 2, 63, 64, 65, 1000} {
		items, want := make([]int, count), make([]int, count)
		for i := range items {
			items[i], want[i] = i, 2*i+1
		}
		if got := Map(items, func(item int) int { return 2*item + 1 }); !slices.Equal(got, want) {
			t.Errorf("%d items: got %v", count, got)
		}
	}
}
