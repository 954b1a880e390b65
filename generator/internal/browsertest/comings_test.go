package browsertest

import "testing"

func twoTabs(name string) string {
	return `{{< tabs >}}
{{< tab "A" >}}` + name + ` A{{< /tab >}}
{{< tab "B" >}}
<span id="` + name + `">` + name + ` B</span>
{{< /tab >}}
{{< /tabs >}}

`
}

func TestWhatAReaderChoseStaysPutWhenOthersComeAndGo(t *testing.T) {
	begin(t)
	r := read(t, onePage(t, coin(3, 8, `> [!NOTE]
> {{< steer >}}
> {{< knob of="coin.flips" values="8 12" label="Flips" >}}
> Flips: {{< value "coin.flips" >}}.
> {{< /steer >}}

{{< steer >}}
{{< knob of="coin.heads" values="0:8" label="Heads" >}}

With {{< value "coin.heads" >}} heads.

{{< when "coin.heads == 8" >}}
<details><summary>Spoiler</summary>Secret</details>

{{< tabs >}}
{{< tab "A" >}}new A{{< /tab >}}
{{< tab "B" >}}new B{{< /tab >}}
{{< /tabs >}}

~~~
code
~~~
{{< /when >}}

<details><summary>Hint</summary>Look</details>

`+twoTabs("inner")+"{{< /steer >}}\n\n"+twoTabs("outer")+"[Go](#outer)\n"), ""), "", phone)
	const shown = `$$(".panel").filter((panel) => panel.checkVisibility()).map((panel) => panel.textContent.trim()).join()`
	r.tap(".steered summary")
	r.tap(".steered .tab:nth-of-type(2)")
	r.tapAt(headsKnob, 0.98)
	r.sees(".steered .code button", "Copy")
	r.sees("details[open] summary", "Hint")
	await(r, "new A,inner B,outer A", shown)

	r.tap(`a[href="#outer"]`)
	await(r, "new A,inner B,outer B", shown)

	r.tapAt(flipsKnob, 0.98)
	r.sees(".callout .steered > p", "Flips: 12.")
}
