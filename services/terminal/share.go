package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/id"
	"warren/pkg/subject"
)

type shareCommands struct {
	List   listGrantsCommand `cmd:"" aliases:"ls" help:"List whom an agent is shared with."`
	Add    grantCommand      `cmd:"" help:"Share an agent, or change someone's level. The first share publishes it."`
	Remove revokeCommand     `cmd:"" aliases:"rm" help:"Stop sharing an agent with someone."`
	remote
}

// whom has a flag for everyone, since that is also a name that a user or a group may have.
type whom struct {
	Who      string `arg:"" optional:"" help:"The name or id of a user or a group."`
	Everyone bool   `env:"-" help:"Everyone, instead of one user or group."`
}

func (w whom) Validate() error {
	if w.Everyone == (w.Who != "") {
		return errors.New("name a user or a group, or else give --everyone")
	}
	return nil
}

func describeSubject(who *warrenv1.Subject) string {
	return fmt.Sprintf("%s (the %s)", who.GetId(), who.GetKind())
}

func grantsOf(ctx context.Context, api client.Client, agent *warrenv1.Agent) ([]*warrenv1.Grant, error) {
	var listed warrenv1.ListGrantsResponse
	err := api.Call(ctx, http.MethodGet, pathOf(agent, "/grants"), nil, &listed)
	return listed.GetGrants(), err
}

type listGrantsCommand struct {
	agentArg
	jsonFlag
}

func (c listGrantsCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	grants, err := grantsOf(ctx, api, agent)
	if err != nil {
		return err
	}
	return printList(c.jsonFlag, grants, "It is shared with nobody.", []string{"WHO", "KIND", "ID", "LEVEL"}, func(grant *warrenv1.Grant) []string {
		return []string{grant.GetSubject().GetName(), grant.GetSubject().GetKind(), grant.GetSubject().GetId(), grant.GetLevel()}
	})
}

type grantCommand struct {
	agentArg
	whom
	Level string `default:"run" enum:"run,fork,edit" env:"-" help:"run lets them talk to it, fork also read and copy it, and edit also change it."`
	jsonFlag
}

func (c grantCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	choices, err := c.choices(ctx, api)
	if err != nil {
		return err
	}
	var grant warrenv1.Grant
	for _, request := range choices {
		request.Level = c.Level
		if err = api.Call(ctx, http.MethodPost, pathOf(agent, "/grants"), request, &grant); client.Status(err) != http.StatusNotFound {
			break
		}
	}
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(asJSON{&grant})
	}
	tell("Shared %s with %s, at the level %s.", agent.GetName(), grant.GetSubject().GetName(), grant.GetLevel())
	if agent.GetPublishedVersion() == 0 {
		tell("Version 1 is published.")
	}
	return nil
}

// choices are the requests to try, since an id does not say whether it is a user's or a group's.
func (c grantCommand) choices(ctx context.Context, api client.Client) ([]*warrenv1.CreateGrantRequest, error) {
	switch {
	case c.Everyone:
		return []*warrenv1.CreateGrantRequest{{Everyone: true}}, nil
	case id.Valid(c.Who):
		return []*warrenv1.CreateGrantRequest{{UserId: c.Who}, {GroupId: c.Who}}, nil
	}
	var found warrenv1.SearchDirectoryResponse
	if err := api.Call(ctx, http.MethodGet, "/directory?query="+url.QueryEscape(c.Who), nil, &found); err != nil {
		return nil, err
	}
	who, err := only(found.GetSubjects(), "user or group", c.Who, (*warrenv1.Subject).GetName, describeSubject)
	if who.GetKind() == subject.Group {
		return []*warrenv1.CreateGrantRequest{{GroupId: who.GetId()}}, nil
	}
	return []*warrenv1.CreateGrantRequest{{UserId: who.GetId()}}, err
}

type revokeCommand struct {
	agentArg
	whom
}

func (c revokeCommand) Run(ctx context.Context, api client.Client) error {
	agent, err := c.find(ctx, api)
	if err != nil {
		return err
	}
	grants, err := grantsOf(ctx, api, agent)
	if err != nil {
		return err
	}
	grant, err := c.among(grants)
	if err == nil {
		err = api.Call(ctx, http.MethodDelete, pathOf(agent, "/grants/"+grant.GetId()), nil, nil)
	}
	if err == nil {
		tell("Removed the grant of %s to %s.", agent.GetName(), grant.GetSubject().GetName())
	}
	return err
}

func (w whom) among(grants []*warrenv1.Grant) (*warrenv1.Grant, error) {
	var named []*warrenv1.Grant
	for _, grant := range grants {
		// Everyone has no id, and then no name was given.
		if who := grant.GetSubject(); who.GetId() == w.Who {
			return grant, nil
		} else if who.GetKind() != subject.Everyone {
			named = append(named, grant)
		}
	}
	if w.Everyone {
		return nil, errors.New("it is not shared with everyone")
	}
	return only(named, "user or group with a grant", w.Who,
		func(grant *warrenv1.Grant) string { return grant.GetSubject().GetName() },
		func(grant *warrenv1.Grant) string { return describeSubject(grant.GetSubject()) })
}
