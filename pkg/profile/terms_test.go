package profile

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPriceIsOneThatACostCanBeMadeOf(t *testing.T) {
	for _, price := range []float64{0, minPrice, 0.15, maxPrice} {
		require.NoError(t, Terms{InputPrice: price}.check(), price)
	}
	for _, price := range []float64{-1, math.SmallestNonzeroFloat64, 2 * maxPrice, math.NaN()} {
		assert.ErrorContains(t, Terms{CacheWritePrice: price}.check(), "a price must be 0, or from 0.000000001 to 1000000000", price)
	}
}
