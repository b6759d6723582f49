//go:build !linux

package projection

// closings watches nothing on macOS and Windows, where stat alone is relied on.
type closings struct{}

func openClosings(string) *closings { return &closings{} }

func (*closings) close()                                {}
func (*closings) watch(string) bool                     { return true }
func (*closings) take() (names []string, complete bool) { return nil, true }
