#!/bin/sh
# Takes patc, and steps through one of its pages in Chromium. Without Chromium it is skipped.
set -eu
if ! browser=$(command -v chromium || command -v chromium-browser); then
    echo "0 passed, 0 failed, 1 skipped"
    exit 0
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

padding=$(yes 'text("</script>"),' | head -n 130)
echo "call(\"f\", [$padding negate(add(number(1), number(2)))])" |
    "$1" run tests/cli/traced.pat --rules simplify --html "$folder/page.html" >/dev/null
cat >>"$folder/page.html" <<'END'
<script>
(async () => {
  const seen = [], text = selector => document.querySelector(selector).innerText.split('\n')[0];
  const after = (target, event, action) =>
    new Promise(done => { target.addEventListener(event, done, { once: true }); action(); });
  const note = () => seen.push(['#rule h2', '#before .changed', '#after .changed'].map(text));
  await after(window, 'hashchange', () => document.querySelector('#next').click());
  note();
  await after(window, 'hashchange', () =>
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true })));
  note();
  const folded = document.querySelector('#after .kept details');
  await after(folded, 'toggle', () => folded.firstChild.click());
  seen.push(folded.querySelectorAll('li').length, folded.querySelector('li').innerText);
  document.body.textContent = 'seen: ' + seen.join(' | ');
})();
</script>
END
expected='seen: fold traced.pat:24,operand: add,operand: number value: 3'
expected="$expected | negate_positive traced.pat:27,arguments[130]: negate"
expected="$expected,arguments[130]: number value: -3 | 130 | arguments[0]: text(\"&lt;/script&gt;\")"

# Chromium refuses to use its sandbox as root.
[ "$(id -u)" != 0 ] || as_root=--no-sandbox
actual=$(timeout 120 "$browser" --headless ${as_root:-} --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --user-data-dir="$folder/profile" --virtual-time-budget=5000 --dump-dom \
    "file://$folder/page.html" 2>/dev/null | sed -n 's/.*<body>\(seen: .*\)<\/body>.*/\1/p')
if [ "$actual" != "$expected" ]; then
    printf 'expected: %s\n but got: %s\n0 passed, 1 failed\n' "$expected" "$actual"
    exit 1
fi
echo "1 passed, 0 failed"
