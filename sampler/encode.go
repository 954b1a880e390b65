package sampler

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/wander/wander/sampler/draws"
	"github.com/wander/wander/sampler/model"
)

var errDamaged = errors.New("these bytes are damaged, or are not of this chain")

// header gives the try that made a chain, and identifies its settings but not its model.
const header = "chain 2 %s %d %d %d %d\n"

func (c *Chain) header() []byte {
	p := c.plan
	rest := fmt.Append(nil, p.Seed, p.RNG, p.Walkers, p.Free, p.Held, p.Starts, p.Nudge, p.StepSize, p.Leapfrogs)
	return fmt.Appendf(nil, header, p.Method, p.Steps, p.Burn, p.Care, crc32.ChecksumIEEE(rest))
}

// Encode returns the chain as bytes for [Decode]: a header, the draws and a checksum.
func (c *Chain) Encode() []byte {
	b := c.Append(c.header())
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// Decode restores a chain that was run with the same model and settings.
func Decode(m *model.Model, s Settings, b []byte) (*Chain, error) {
	end := len(b) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(b[end:]) != crc32.ChecksumIEEE(b[:end]) {
		return nil, errDamaged
	}
	var t try
	if _, err := fmt.Fscanf(bytes.NewReader(b), header, &t.method, &t.steps, &t.burn, &t.care, new(int64)); err != nil {
		return nil, errDamaged
	}
	if s.Method != "" && s.Method != t.method || s.Steps > 0 && s.Steps != t.steps || s.Burn >= 0 && s.Burn != t.burn {
		return nil, errDamaged
	}
	p, err := t.plan(m, s)
	if err != nil {
		return nil, err
	}
	c := newChain(p, draws.New(p.Names(), p.Steps, p.Burn, p.Walkers), nil)
	if b, ours := bytes.CutPrefix(b[:end], c.header()); !ours || !c.Fill(b) {
		return nil, errDamaged
	}
	return c, nil
}
