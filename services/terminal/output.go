package terminal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"warren/services/terminal/internal/screen"
)

// tell prints a line for a person, apart from what a program may be reading.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, screen.OneLine(strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ")))
}

// say prints a line of a command's result.
func say(format string, args ...any) error {
	_, err := fmt.Println(screen.OneLine(fmt.Sprintf(format, args...)))
	return err
}

type jsonFlag struct {
	JSON bool `help:"Print JSON, with the API's fields."`
}

// created prints the id of something new, and nothing else that $(…) would catch.
func (f jsonFlag) created(message proto.Message, id string) error {
	if f.JSON {
		return printJSON(asJSON{message})
	}
	return say("%s", id)
}

// asJSON is a message as the API spells it.
type asJSON struct{ proto.Message }

func (m asJSON) MarshalJSON() ([]byte, error) {
	if !m.ProtoReflect().IsValid() {
		return []byte("null"), nil
	}
	return protojson.MarshalOptions{EmitUnpopulated: true}.Marshal(m.Message)
}

func allAsJSON[Item proto.Message](items []Item) []asJSON {
	all := make([]asJSON, len(items))
	for i, item := range items {
		all[i] = asJSON{item}
	}
	return all
}

func printJSON(value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := fmt.Print(screen.JSON(encoded.String()))
	return err
}

type listFlags struct {
	Limit uint `short:"L" placeholder:"N" help:"List no more than this many."`
	jsonFlag
}

func printList[Item proto.Message](format jsonFlag, items []Item, none string, header []string, row func(Item) []string) error {
	if format.JSON {
		return printJSON(allAsJSON(items))
	}
	if len(items) == 0 {
		tell("%s", none)
		return nil
	}
	rows := make([][]string, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	return screen.Table(os.Stdout, header, rows)
}

// printFields takes names and values in turn, and leaves out what is empty.
func printFields(fields ...string) error {
	for i := 0; i < len(fields); i += 2 {
		if fields[i+1] == "" {
			continue
		}
		if err := say("%-13s%s", fields[i]+":", fields[i+1]); err != nil {
			return err
		}
	}
	return nil
}

// forPerson is whether the output is read as it is, rather than by a program.
func forPerson() bool { return screen.IsTerminal(os.Stdout) }

func when(at *timestamppb.Timestamp) string {
	switch {
	case at == nil:
		return ""
	case forPerson():
		return at.AsTime().Local().Format("2006-01-02 15:04")
	}
	return at.AsTime().Format(time.RFC3339)
}

func size(n int32) string {
	if forPerson() {
		return humanize.IBytes(uint64(n))
	}
	return fmt.Sprint(n)
}
