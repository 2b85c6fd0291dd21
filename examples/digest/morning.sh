#!/bin/sh
# Mails what is new in a folder of saved pages. docs/digest.md shows how to run it from cron.
# FLAGs go to `treepress summarize`. SINCE=2025-09-09 names the first day in place of yesterday,
# and SENDMAIL=cat prints the mail in place of sending it.
set -eu

if [ $# -lt 3 ]; then
  echo "usage: $0 PAGES OUT ADDRESS [FLAG...]" >&2
  exit 2
fi
pages=$1 out=$2 address=$3
shift 3
# GNU's date, or else that of BSD and macOS.
since=${SINCE:-$(date -d yesterday +%F 2>/dev/null || date -v-1d +%F)}

treepress summarize "$pages" -o "$out" --cluster --since "$since" --update --quiet "$@"
# Not in the pipe below, where a failure would send an empty mail.
digest=$(treepress digest "$out" --format text)

printf '%s\n' \
  "To: $address" \
  "Subject: News since $since" \
  "MIME-Version: 1.0" \
  "Content-Type: text/plain; charset=utf-8" \
  "Content-Transfer-Encoding: 8bit" \
  "" \
  "$digest" | ${SENDMAIL:-sendmail -t -i}
