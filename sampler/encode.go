package sampler

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/wander/wander/sampler/model"
)

var errDamaged = errors.New("these bytes are damaged, or are not of this chain")

// header identifies the layout and the settings, but not the model.
func (p *plan) header() []byte {
	text := fmt.Append(nil, p.seed, p.rng, p.steps, p.burn, p.walkers, p.free, p.held, p.start, p.nudge)
	return binary.LittleEndian.AppendUint32([]byte("chain 1\n"), crc32.ChecksumIEEE(text))
}

// isNew reports whether a step may differ from the one recorded before it.
func (c *Chain) isNew(step int) bool { return c.moved[step] || step%c.Steps == 0 }

// Encode returns the chain as bytes for [Decode]: a header, a byte per step for
// its verdict, the positions that are not repeats, and a checksum.
func (c *Chain) Encode() []byte {
	header := c.plan.header()
	b := make([]byte, 0, len(header)+len(c.moved)+8*len(c.paths)*(count(c.moved)+c.Walkers)+crc32.Size)
	b, _ = binary.Append(append(b, header...), binary.LittleEndian, c.moved) // bools always encode
	for step := range c.moved {
		if c.isNew(step) {
			for _, path := range c.paths {
				b = binary.LittleEndian.AppendUint64(b, math.Float64bits(path[step]))
			}
		}
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// Decode restores a chain that was run with the same model and settings.
func Decode(m *model.Model, s Settings, b []byte) (*Chain, error) {
	p, err := newPlan(m, s)
	if err != nil {
		return nil, err
	}
	header, end := p.header(), len(b)-crc32.Size
	if end < len(header)+p.steps*p.walkers || string(b[:len(header)]) != string(header) ||
		binary.LittleEndian.Uint32(b[end:]) != crc32.ChecksumIEEE(b[:end]) {
		return nil, errDamaged
	}
	c := newChain(p)
	verdicts, b := b[len(header):], b[len(header)+len(c.moved):end]
	for step := range c.moved {
		c.moved[step] = verdicts[step] != 0
		isNew := c.isNew(step)
		if isNew && len(b) < 8*len(c.paths) {
			return nil, errDamaged
		}
		for _, path := range c.paths {
			if isNew {
				path[step], b = math.Float64frombits(binary.LittleEndian.Uint64(b)), b[8:]
			} else {
				path[step] = path[step-1]
			}
		}
	}
	if len(b) > 0 {
		return nil, errDamaged
	}
	return c, nil
}
