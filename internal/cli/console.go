package cli

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/report"
)

// console holds the streams of one run. Reports go to stdout; progress, notes
// and errors go to stderr.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

func (c *console) printError(err error) {
	fmt.Fprintln(c.stderr, styleOf(c.stderr).Red("ambit:"), escape.Lines(err.Error()))
}

// note prints one line to stderr, escaped.
func (c *console) note(message string) {
	fmt.Fprintln(c.stderr, escape.Terminal(message))
}

// styleOf gives colour to a terminal only, and only without NO_COLOR.
func styleOf(w io.Writer) report.Style {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return report.Style{}
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width == 0 {
		width = 80
	}
	return report.Style{Color: os.Getenv("NO_COLOR") == "", Width: width}
}
