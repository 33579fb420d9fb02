package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/term"

	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/report"
	"github.com/ambit/ambit/internal/secrets"
)

// console holds the streams of one run. Reports go to stdout; progress, notes
// and errors go to stderr.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	bar            atomic.Pointer[progress]
}

func (c *console) eraseProgress() {
	if bar := c.bar.Load(); bar != nil {
		bar.stop()
	}
}

func (c *console) printError(err error) {
	if overrun, ok := errors.AsType[*grammars.OverrunError](err); ok {
		err = fmt.Errorf("%w\nIf the file holds no tool, leave it out with --exclude %s", err, escape.Shell(overrun.Path))
	}
	c.eraseProgress()
	message := escape.Lines(secrets.Mask(err.Error()))
	fmt.Fprintln(c.stderr, styleOf(c.stderr).Red("ambit:"), strings.ReplaceAll(message, "\n", "\n       "))
}

// note prints one line to stderr, escaped.
func (c *console) note(message string) {
	c.eraseProgress()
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
