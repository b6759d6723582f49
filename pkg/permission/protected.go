package permission

import (
	"path"
	"slices"
	"strings"
)

// All names are folded.
var (
	// definitionFiles mean something only at the top of a workspace.
	definitionFiles = set("agents.md tools.json")
	// startupNames are files and folders from which other programs take commands to run.
	startupNames = set(`.git .gitconfig .gitmodules .profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases
		.zshrc .zshenv .zprofile .zlogin .zlogout .kshrc .cshrc .tcshrc config.fish`)
	credentialNames = set(`.ssh .aws .kube .azure .gnupg .docker .netrc .npmrc .pypirc .pgpass .my.cnf .git-credentials
		.vault-token logins.json id_rsa id_dsa id_ecdsa id_ed25519`)
	// sampleEndings mark the .env files that by custom hold no secret.
	sampleEndings = set(".example .sample .template")
)

// protected reports whether writing the file needs a person's approval every time.
func protected(file string) bool {
	file = fold(file)
	return definitionFiles[file] || strings.HasPrefix(after(file, "/"), ".env") ||
		slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool { return startupNames[name] || credentialNames[name] })
}

// HoldsCredentials reports whether reading the file needs that approval too,
// because what is read goes to the model's provider and stays in the transcript.
func HoldsCredentials(file string) bool {
	file = fold(file)
	for name := range strings.SplitSeq(file, "/") {
		if credentialNames[name] {
			return true
		}
	}
	name := after(file, "/")
	return (name == ".env" || name == ".envrc" || strings.HasPrefix(name, ".env.")) && !sampleEndings[path.Ext(name)]
}
