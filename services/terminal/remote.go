package terminal

import (
	"cmp"
	"crypto/tls"
	"os"
	"strings"
	"time"

	"warren/pkg/client"
	"warren/pkg/egress"
	"warren/services/terminal/internal/logins"
)

// answerPatience is how long a server may be silent once it has a request. A large import takes the longest.
const answerPatience = 10 * time.Minute

// Trust returns what TLS starts from, given the value of --ca-file.
type Trust func(caFile string) (*tls.Config, error)

type caFlag struct {
	CAFile string `name:"ca-file" placeholder:"FILE" help:"PEM certificates to trust besides the system's."`
}

// remote gives the command that embeds it, and those under that, a [client.Client].
type remote struct {
	URL   string `placeholder:"URL" help:"Warren's address, instead of the one that you last signed in to."`
	Token string `placeholder:"TOKEN" help:"An API token, instead of the saved one. Prefer the variable, which other users can't see."`
	caFlag
}

// ProvideClient is called by kong.
func (r remote) ProvideClient(trust Trust) (client.Client, error) {
	// The variables that `warren local` prints may still be set when a command names a team's server.
	if address, _ := logins.Address(r.URL); strings.HasPrefix(strings.TrimSpace(r.Token), client.LocalTokenPrefix) && !mayBePersonal(address) {
		r.Token = ""
	}
	var saved logins.File
	// A script that gives both depends on nothing in its user's folder.
	if r.URL == "" || r.Token == "" {
		var err error
		if saved, err = logins.Read(); err != nil {
			return client.Client{}, exitError{exitSignIn, err}
		}
	}
	address, err := chooseAddress(r.URL, saved)
	if err != nil {
		return client.Client{}, err
	}
	login := saved.Servers[address]
	token := cmp.Or(strings.TrimSpace(r.Token), login.Token)
	if token == "" {
		return client.Client{}, failure(exitSignIn, "you are not signed in to %s; run `warren login %[1]s`, or give --token", address)
	}
	return connect(trust, address, token, cmp.Or(r.CAFile, login.CAFile))
}

// mayBePersonal tells `warren local` from a server, which a tunnel or `make run` puts on this machine too.
func mayBePersonal(address string) bool {
	if !logins.OnThisMachine(address) {
		return false
	}
	if printed, _ := logins.Address(os.Getenv("WARREN_URL")); address == printed {
		return true
	}
	saved, _ := logins.Read() // If it can't be read, it has no token to prefer.
	return saved.Servers[address].Token == ""
}

func chooseAddress(given string, saved logins.File) (string, error) {
	if given == "" && saved.Current == "" {
		return "", failure(exitSignIn, "you are not signed in; run `warren login URL`, or give --url and --token")
	}
	address, err := logins.Address(cmp.Or(given, saved.Current))
	if err != nil {
		return "", failure(exitUsage, "the URL %w", err)
	}
	return address, nil
}

func connect(trust Trust, address, token, caFile string) (client.Client, error) {
	config, err := trust(caFile)
	if err != nil {
		return client.Client{}, err
	}
	transport := egress.Transport(config)
	transport.ResponseHeaderTimeout = answerPatience
	return client.New(address, token, transport), nil
}
