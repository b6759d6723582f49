package api

import (
	"context"
	"net/http"
	"regexp"
	"strings"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/fault"
	"warren/pkg/personal"
)

// forTeams matches the changes that `warren local` has no use for. Erasing or deleting the agent would empty the folder too.
var forTeams = regexp.MustCompile(`^(POST|PUT|PATCH|DELETE) /api/v1/(` +
	`auth/.*|invitations|service-accounts|groups.*|users(/[^/]*(/reset)?)?|me/(password|sso|erase|workspaces/.*|channels/.*)|` +
	`agents(/import)?|agents/[^/]*/(grants.*|channels.*|proposals.*|fork|transfer))$|^DELETE /api/v1/agents/[^/]*$`)

// besideFolder has a call about the agent see the folder as it is, and the folder have what the call changed.
func (b *Backend) besideFolder(next http.Handler) http.Handler {
	if b.Personal == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if forTeams.MatchString(r.Method + " " + r.URL.Path) {
			// To a console, this says that there is no login to pick up.
			kind := fault.Conflict
			if strings.HasPrefix(r.URL.Path, authPrefix) {
				kind = fault.Unauthenticated
			}
			b.answerError(w, r, fault.New(kind, "personal_mode", "warren local serves one person and one folder; open the link that it printed, or use a server"))
			return
		}
		if strings.HasPrefix(r.URL.Path, "/api/v1/agents/") || SpeaksOpenAI(r) {
			_ = b.Personal.Sync(r.Context(), personal.ByHand) // History can still be read, and GetPersonal tells the problem.
			defer b.Personal.Deliver(context.WithoutCancel(r.Context()))
		}
		next.ServeHTTP(w, r)
	})
}

var errNotPersonal = fault.New(fault.NotFound, "not_found", "this is a server; only warren local has a folder")

type personalService struct {
	warrenv1.UnimplementedPersonalServiceServer
	*Backend
}

func (s personalService) GetPersonal(ctx context.Context, _ *warrenv1.GetPersonalRequest) (*warrenv1.Personal, error) {
	if s.Personal == nil {
		return nil, errNotPersonal
	}
	user, err := s.Accounts.Me(ctx)
	if err != nil {
		return nil, err
	}
	message := &warrenv1.Personal{User: userMessage(user), AgentId: s.Personal.AgentID(), Folder: s.Personal.Folder(), Allowed: s.Personal.Allowed()}
	if err := s.Personal.Sync(ctx, personal.ByHand); err != nil {
		message.Problem = err.Error()
	}
	wishes, err := s.Personal.Wishes(ctx)
	message.Notices, message.Wishes = s.Personal.Notices(), convert(wishes, func(from personal.Wish) *warrenv1.Wish {
		return &warrenv1.Wish{Id: from.ID, Kind: from.Kind, Text: from.Text}
	})
	return message, err
}

func (s personalService) GrantWishes(ctx context.Context, request *warrenv1.GrantWishesRequest) (*warrenv1.Personal, error) {
	if _, err := access.InPerson(ctx); err != nil {
		return nil, err
	}
	if s.Personal == nil {
		return nil, errNotPersonal
	}
	granted, err := s.Personal.Grant(ctx, request.GetIds())
	if err != nil {
		return nil, err
	}
	for _, wish := range granted {
		if wish.Kind == personal.WishProgram {
			// This replaces the refusal that is on record, with the server's tools or why it has none.
			if _, err := s.Runners.TestMcpServer(ctx, &warrenv1.TestMcpServerRequest{AgentId: s.Personal.AgentID(), Name: wish.Server}); err != nil {
				return nil, err
			}
		}
	}
	return s.GetPersonal(ctx, nil)
}
