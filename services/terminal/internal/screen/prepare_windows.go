package screen

import (
	"os"

	"golang.org/x/sys/windows"
)

// Prepare makes a terminal obey styles and the cursor's moves, which an older console does only when asked.
func Prepare(out *os.File) {
	var mode uint32
	if handle := windows.Handle(out.Fd()); windows.GetConsoleMode(handle, &mode) == nil {
		_ = windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) // Without it there is only more to read.
	}
}
