package account

import (
	"context"
	"fmt"
	"runtime"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"warren/pkg/fault"
)

const minPasswordLength, maxPasswordLength = 8, 256

// cost is OWASP's minimum for Argon2id. Each hash records its own, so it can be raised.
var cost = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// hasher runs few hashes at once, so that a flood of logins can't exhaust memory.
type hasher struct {
	turns *semaphore.Weighted
}

func newHasher() *hasher {
	return &hasher{turns: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}
}

func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < minPasswordLength || length > maxPasswordLength {
		return "", fault.New(fault.Invalid, "invalid_password", "a password needs from %d to %d characters", minPasswordLength, maxPasswordLength)
	}
	if err := h.turns.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer h.turns.Release(1)
	return argon2id.CreateHash(norm.NFC.String(password), cost)
}

// matches takes as long for an empty hash, which stands for an unknown user.
func (h *hasher) matches(ctx context.Context, password, hash string) (bool, error) {
	if err := h.turns.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer h.turns.Release(1)
	if hash == "" {
		_, err := argon2id.CreateHash(password, cost)
		return false, err
	}
	matches, err := argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash)
	if err != nil {
		return false, fmt.Errorf("compare a password: %w", err)
	}
	return matches, nil
}
