package sampler

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/model"
	"github.com/wander/wander/sampler/walk"
)

var errDamaged = errors.New("these bytes are damaged, or are not of this chain")

// header identifies the layout and the settings, but not the model.
func header(p *walk.Plan) []byte {
	text := fmt.Append(nil, p.Seed, p.RNG, p.Steps, p.Burn, p.Walkers, p.Free, p.Held, p.Starts, p.Nudge)
	return binary.LittleEndian.AppendUint32([]byte("chain 2\n"), crc32.ChecksumIEEE(text))
}

// Encode returns the chain as bytes for [Decode]: a header, the draws and a checksum.
func (c *Chain) Encode() []byte {
	b := c.Append(header(c.plan))
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// Decode restores a chain that was run with the same model and settings.
func Decode(m *model.Model, s Settings, b []byte) (*Chain, error) {
	p, err := newPlan(m, s)
	if err != nil {
		return nil, err
	}
	end := len(b) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(b[end:]) != crc32.ChecksumIEEE(b[:end]) {
		return nil, errDamaged
	}
	table := draws.New(p.Names(), p.Steps, p.Burn, p.Walkers)
	if b, ours := bytes.CutPrefix(b[:end], header(p)); !ours || !table.Fill(b) {
		return nil, errDamaged
	}
	return newChain(p, table), nil
}
