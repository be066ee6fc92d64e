"""Campaign rules with the optional systems off, for a test that is about something else."""

from msgspec.structs import replace

from legends.formats.rules_file import standard_rules


def plain_rules(rules):
    campaign = replace(rules.campaign, supply=None, markets=None, towns=None, shortcuts=False)
    rules = replace(rules, battle=replace(rules.battle, arms=None, walls=None))
    rules = replace(rules, victory=None, diplomacy=None, secrecy=None)
    return replace(
        rules, adventure=None, campaign=campaign, items=rules.items | standard_rules().items
    )
