package wire

// State is whatever has a Code method.
type State interface{ Code(*Coder) }

// Encode returns the bytes of some state.
func Encode(s State) []byte {
	c := Writer(nil)
	s.Code(&c)
	return c.Bytes()
}

// Decode overwrites some state from all of data.
func Decode(s State, data []byte) error {
	c := Reader(data)
	if s.Code(&c); c.at != len(data) {
		c.Fail(errDamaged)
	}
	return c.Err()
}
