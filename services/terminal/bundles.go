package terminal

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/archive"
	"warren/pkg/client"
	"warren/services/terminal/internal/localfile"
)

type importCommand struct {
	Zip      string `arg:"" help:"A Warren export or another platform's workspace, or - for standard input."`
	Into     string `xor:"agent" placeholder:"AGENT" help:"Add it to this agent's draft, instead of making a new one."`
	Name     string `xor:"agent" placeholder:"TEXT" help:"What to call the new agent, if not what the zip says."`
	Folder   string `placeholder:"PATH" help:"Which folder of the zip, if it holds several agents."`
	Encoding string `placeholder:"NAME" help:"Of the names in an older zip, such as GBK."`
	jsonFlag
}

func (c importCommand) Run(ctx context.Context, api client.Client) error {
	if info, err := os.Stat(c.Zip); err == nil && info.IsDir() {
		return failure(exitUsage, "%s is a folder; give a zip of it, or choose it at %s/new", c.Zip, api.URL)
	}
	zip, err := localfile.Read(ctx, c.Zip, archive.MaxZipSize)
	if err != nil {
		return err
	}
	path, query := "/agents/import", url.Values{"folder": {c.Folder}, "encoding": {c.Encoding}}
	if c.Into == "" {
		query.Set("name", c.Name)
	} else if agent, err := (agentArg{c.Into}).find(ctx, api); err == nil {
		path = pathOf(agent, "/import")
	} else {
		return err
	}
	var report warrenv1.ImportReport
	if err := api.Upload(ctx, http.MethodPost, path+"?"+query.Encode(), zip, &report); err != nil {
		return err
	}
	if !c.JSON {
		tellImport(&report)
	}
	return c.created(&report, report.GetAgentId())
}

// tellImport names all that was not a plain copy.
func tellImport(report *warrenv1.ImportReport) {
	for _, item := range report.GetItems() {
		if item.GetReason() != "" {
			parts := []string{strings.ReplaceAll(item.GetOutcome(), "_", " "), item.GetSource(), item.GetMessage(), item.GetDetail()}
			tell("%s", strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": "))
		}
	}
	if more := report.GetMoreItems(); more > 0 {
		tell("%d more items are not listed.", more)
	}
	tell("Imported, from the format %s.", report.GetFormat())
}

type exportCommand struct {
	agentArg
	Personal bool `env:"-" help:"Add your personal files, such as its memory of you."`
	saveFlags
}

func (c exportCommand) Run(ctx context.Context, api client.Client) error {
	if c.Output == localfile.Standard && forPerson() {
		return failure(exitUsage, "a zip is not for a terminal; give --output FILE")
	}
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	if agent.GetLevel() == "run" && !c.Personal {
		return fmt.Errorf("you may only run %s, so there is nothing to export but your own files; give --personal", agent.GetName())
	}
	return c.download(ctx, api, pathOf(agent, fmt.Sprintf("/export?personal=%t", c.Personal)), "agent.zip")
}
