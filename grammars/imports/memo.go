package imports

import "sync"

// memo computes each key's value once. A computation must not ask for its own key.
type memo[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]*lazy[V]
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mutex.Lock()
	entry := m.entries[key]
	if entry == nil {
		if m.entries == nil {
			m.entries = map[K]*lazy[V]{}
		}
		entry = &lazy[V]{}
		m.entries[key] = entry
	}
	m.mutex.Unlock()
	return entry.get(compute)
}

// lazy computes one value once.
type lazy[V any] struct {
	once  sync.Once
	value V
}

func (l *lazy[V]) get(compute func() V) V {
	l.once.Do(func() { l.value = compute() })
	return l.value
}
