#!/usr/bin/env bash
# Writes the samples into the folder given, or beside this script.
set -euo pipefail
folder=${1:-$(dirname "$0")}
python -m logicforms generate -n 98 -o "$folder/catalogue.jsonl"
python -m logicforms generate --preset logicattack -n 27 -o "$folder/logicattack.jsonl"
