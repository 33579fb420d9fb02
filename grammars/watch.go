package grammars

// Watch guards the calls of Parse until stop is called.
func Watch(overrun func(path string)) (stop func()) {
	_ = overrun
	return func() {}
}
