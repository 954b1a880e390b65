package i18n

import (
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func TestNoLineStartsWithPunctuation(t *testing.T) {
	french := New(language.CanadianFrench, English().messages, nil)
	short := strings.NewReplacer("~", "\u00a0", "{", `<span class="joined">`, "}", "</span>", "$", "<math><mo> :</mo></math>")
	for _, c := range []struct {
		locale     *Locale
		text, want string
	}{
		{french, "<p title='a :'>Or : « oui » ; <em>non</em>\n? <code>a ? b : c</code> !", "<p title='a :'>Or~: «~oui~»~; <em>non</em>~? <code>a ? b : c</code>~!"},
		{french, "<p>Si $, alors $ : ($) et $ seul.<script>a ? b : c</script>", "<p>Si {$,} alors {$~:} {($)} et $ seul.<script>a ? b : c</script>"},
		{french, "<A HREF='?a&amp;b'>&#34;a&#34; &lt;b&gt; &amp; c</A>", "<A HREF='?a&amp;b'>&#34;a&#34; &lt;b&gt; &amp; c</A>"},
		{New(language.Hebrew, English().messages, nil), "<p>בין -1.5 ל-3 <code>a -1</code>", "<p>בין \u200e-1.5 ל-3 <code>a -1</code>"},
		{English(), "<p>A ratio of 1 : 2 in $,($).</p><p>$</p>", "<p>A ratio of 1 : 2 in {$,}{($).}</p><p>$</p>"},
	} {
		if got := c.locale.Unbroken(short.Replace(c.text)); got != short.Replace(c.want) {
			t.Errorf("%s became %s", c.text, got)
		}
	}
}
