package main

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestACAFileAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	sample := httptest.NewTLSServer(http.NotFoundHandler())
	sample.Close()
	one := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: sample.Certificate().Raw}))
	key := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte("private")}))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(one + one)
	require.NoError(t, err)
	lines := strings.SplitAfter(one, "\n")
	for name, c := range map[string]struct{ content, refusal string }{
		"with comments and a key":    {content: "# Root\n" + one + key + "subject=CN\n" + one},
		"from Notepad, and joined":   {content: strings.Repeat("\ufeff"+strings.ReplaceAll(one, "\n", "\r\n"), 2)},
		"from PowerShell":            {content: wide},
		"joined with no line break":  {content: strings.TrimSpace(one) + one},
		"indented, as it is in YAML": {content: strings.ReplaceAll("\n"+one+one, "\n", "\n    ")},
		"cut short":                  {content: one + one[:200], refusal: "certificate 2 in"},
		"less a line":                {content: lines[0] + strings.Join(lines[2:], "") + one, refusal: "certificate 1 in"},
		"binary":                     {content: string(sample.Certificate().Raw), refusal: "no PEM certificate"},
		"too large":                  {content: one + strings.Repeat("\n", 2<<20), refusal: "over 2 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "ca.pem")
			require.NoError(t, os.WriteFile(file, []byte(c.content), 0o600))
			roots, err := readRoots(file)
			if c.refusal != "" {
				require.ErrorContains(t, err, c.refusal)
				return
			}
			require.NoError(t, err)
			require.Equal(t, one+one, string(roots))
		})
	}
}
