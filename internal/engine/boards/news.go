package boards

import "math/bits"

// Renew marks a key that is set as news, even if its value is as it was. An observer of it then fires again.
func (s Slot) Renew(b *Board) {
	if s.d != nil && s.IsSet(b) {
		b.edit(s).news |= 1 << s.d.word
	}
}

// TakeNews returns the keys that have been renewed since the last call. They have all changed too. It is for the board's tree.
func TakeNews(b *Board) Mask {
	m := b.news()
	if m != 0 {
		b.first.news = 0
		for i := 0; b.rest != nil && i < len(b.rest.pages); i++ {
			b.rest.pages[i].news = 0
		}
	}
	return m
}

func (b *Board) news() Mask {
	m := uint64(b.first.news)
	for i := 0; b.rest != nil && i < len(b.rest.pages); i++ {
		m |= bits.RotateLeft64(uint64(b.rest.pages[i].news), (i+1)*pageWords)
	}
	return Mask(m)
}

// passNews renews a shared key on one board if it is news on another.
func (s Slot) passNews(to, from *Board) {
	if p := from.page(s.d); p != nil && p.news>>s.d.word&1 != 0 {
		s.Renew(to)
	}
}
