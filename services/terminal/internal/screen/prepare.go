//go:build !windows

package screen

import "os"

// Prepare makes a terminal obey styles and the cursor's moves, which here it always does.
func Prepare(*os.File) {}
