package cli

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/ambit/ambit/internal/report"
)

// writes passes each write on to a channel.
type writes chan string

func (w writes) Write(text []byte) (int, error) {
	w <- string(text)
	return len(text), nil
}

func TestProgressIsDrawnThenErased(t *testing.T) {
	screen := make(writes)
	bar := startProgress(screen, report.Style{Width: 80}, 0)
	bar.update(1, 4)
	for drawn := range screen {
		if drawn == clearLine+"Scanning [======                  ] 1/4" {
			break
		}
	}
	go func() {
		bar.stop()
		bar.stop()
		close(screen)
	}()
	last := ""
	for last = range screen {
		continue
	}
	if last != clearLine {
		t.Errorf("the last write is %q, want the line erased", last)
	}
}

func TestAQuickScanOrAPipeGetsNoProgress(t *testing.T) {
	var screen strings.Builder
	startProgress(&screen, report.Style{Width: 80}, time.Hour).stop()
	startProgress(&screen, styleOf(io.Discard), 0).stop()
	if screen.Len() > 0 {
		t.Errorf("got %q", screen.String())
	}
}
