#!/bin/sh
# Mails what is new in feeds or a folder of saved pages. FLAGs go to `treepress summarize`.
# docs/digest.md shows how to run it from cron, and describes SINCE, FORMAT, TOP, MAILFROM,
# SENDMAIL and OUTBOX. SENDMAIL=cat prints the mail in place of sending it.
set -eu

if [ $# -lt 3 ]; then
  echo "usage: $0 PAGES OUT ADDRESS [FLAG...]" >&2
  exit 2
fi
pages=$1 out=$2 address=$3
shift 3
format=${FORMAT:-text}
from=${MAILFROM:-$(id -un)@$(uname -n)}
since=${SINCE:-last}
if [ "$since" = last ]; then subject="News of $(date +%F)"; else subject="News since $since"; fi
for header in "$address" "$from"; do
  if [ "$(printf %.900s "$header" | LC_ALL=C tr -cd ' -~')" != "$header" ]; then
    echo "$0: ADDRESS and MAILFROM must each be one line of up to 900 ASCII characters" >&2
    exit 2
  fi
done
case $format in
  text) type=text/plain ;;
  html) type=text/html ;;
  *) echo "$0: FORMAT is $format; choose text or html" >&2 && exit 2 ;;
esac
case $out in
  *://*) outbox=${OUTBOX:-$HOME/.local/state/treepress/outbox-$(echo "$out" | cksum | tr ' ' -)} ;;
  *) outbox=${OUTBOX:-$out/_outbox} ;;
esac

digest() {
  treepress digest "$out" --format "$format" ${TOP:+--top "$TOP"}
}

# Tells one result from another, whatever FORMAT and TOP are.
checksum() {
  treepress digest "$out" | cksum
}

# Puts $news in the outbox as mail number $1 of this run. It is addressed when it is sent.
queue() {
  {
    printf '%s\n' "Subject: $subject" "MIME-Version: 1.0" "Content-Type: $type; charset=utf-8"
    # A line of mail holds 998 bytes, and only an encoding carries a longer link whole.
    if printf '%s\n' "$news" | LC_ALL=C awk 'length > 990 { long = 1 } END { exit long }'; then
      printf 'Content-Transfer-Encoding: 8bit\n\n%s\n' "$news"
    else
      printf 'Content-Transfer-Encoding: base64\n\n'
      printf '%s\n' "$news" | awk '{ printf "%s\r\n", $0 }' | base64 | fold -w 76
    fi
  } >"$outbox/draft"
  mv "$outbox/draft" "$outbox/$(date -u +%Y%m%d%H%M%S).$$.$1.mail"
  checksum >"$outbox/queued"
}

mkdir -p "$outbox"
# The last run did not finish. If its job got as far as the commit, that news is still owed.
if [ -e "$outbox/running" ] && news=$(digest 2>/dev/null); then
  [ "$(checksum)" = "$(cat "$outbox/queued" 2>/dev/null)" ] || queue 1
fi

status=0
: >"$outbox/running"
if treepress summarize "$pages" -o "$out" --cluster --since "$since" --update --quiet "$@" &&
  news=$(digest); then
  queue 2
  rm "$outbox/running"
else
  status=$?
fi

for mail in "$outbox"/*.mail; do
  [ -e "$mail" ] || continue
  if printf '%s\n' \
    "From: $from" \
    "To: $address" \
    "Date: $(LC_ALL=C date '+%a, %d %b %Y %H:%M:%S %z')" \
    "Message-ID: <$(basename "$mail")@$(uname -n)>" |
    cat - "$mail" | ${SENDMAIL:-sendmail -t -i}; then
    rm "$mail"
  else
    status=$?
    echo "$0: could not send $mail; the next run will try again" >&2
  fi
done
exit "$status"
