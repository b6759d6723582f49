package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"warren/pkg/store"
	"warren/pkg/vault"
	"warren/services/gateway"
)

type adminCommands struct {
	Recover   recoverCommand   `cmd:"" help:"Make someone an admin, and print a link for choosing their password."`
	RotateKey rotateKeyCommand `cmd:"" help:"Encrypt every secret again with --secret-key, or with a new key in --data."`
}

// adminFlags find an installation that exists.
type adminFlags struct {
	dataFlags
	databaseFlags
}

func (f adminFlags) open(ctx context.Context) (*store.Store, error) {
	if _, err := os.Stat(filepath.Join(f.Data, databaseFile)); err != nil && f.DatabaseURL == "" {
		return nil, fmt.Errorf("--data: %s has no Warren database; give the server's --data or --database-url", f.Data)
	}
	return f.openStore(ctx, f.Data, gatewayLockLimit)
}

type recoverCommand struct {
	Username string `arg:"" default:"admin" help:"Who. They are created if they don't exist, and enabled if they are disabled."`
	adminFlags
	frontFlags
}

func (c recoverCommand) Run(ctx context.Context) (err error) {
	address, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return flagged("listen", err)
	}
	public, err := c.publicURL(address)
	if err != nil {
		return err
	}
	st, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	link, err := gateway.RecoverAdmin(ctx, st, c.Username, public)
	if err == nil {
		fmt.Printf("%s is an admin. Choose a password at %s\n", c.Username, link)
	}
	return err
}

type rotateKeyCommand struct {
	adminFlags
	keyFlags
}

func (c rotateKeyCommand) Run(ctx context.Context) (err error) {
	embedded := c.SecretKey == ""
	if embedded != (c.SpareSecretKey == "") {
		return errors.New("give the new key as --secret-key and the old one as --spare-secret-key, or neither, nor their variables, to replace the key in --data")
	}
	st, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	key, err := c.loadKey(ctx, st, c.Data)
	if err == nil && embedded {
		if err = replaceEmbeddedKey(ctx, st, c.Data); err == nil {
			key, err = c.loadKey(ctx, st, c.Data)
		}
	}
	if err != nil {
		return err
	}
	resealed, err := vault.New(st, key).Rotate(ctx)
	if err != nil {
		return err
	}
	if !embedded {
		fmt.Printf("Secrets encrypted again: %d. Restart every service without --spare-secret-key.\n", resealed)
		return nil
	}
	retired, err := retireSpareKey(c.Data)
	if err == nil {
		fmt.Printf("Secrets encrypted again: %d. Keep a copy of %s, and restart Warren.\nEarlier backups need the old key, which is now %s.\n",
			resealed, filepath.Join(c.Data, keyFile), retired)
	}
	return err
}
