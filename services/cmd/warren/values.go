package main

import (
	"fmt"
	"net/netip"
	"os"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

// decodeNetwork takes a lone address for the network that has only that address.
func decodeNetwork(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("network", &text); err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	network, err := netip.ParsePrefix(text)
	if address, notOne := netip.ParseAddr(text); notOne == nil {
		network, err = address.Prefix(address.BitLen())
	}
	if err != nil {
		return fmt.Errorf("%q is neither an address nor a network such as 10.0.0.0/8; put commas between several", text)
	}
	target.Set(reflect.ValueOf(network))
	return nil
}

// unsetEmptyVariables lets a setting that is left blank keep its flag's default.
// Taken as a value, WARREN_LISTEN= would mean any port on every interface.
func unsetEmptyVariables() {
	for _, setting := range os.Environ() {
		if name, value, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "WARREN_") && value == "" {
			_ = os.Unsetenv(name) // It fails only for a name that can't be set.
		}
	}
}
