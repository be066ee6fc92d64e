from legends.common.bundled import bundled
from legends.formats.rules_file import load_rules

RULES = load_rules(bundled("templates/campaign.toml"))
