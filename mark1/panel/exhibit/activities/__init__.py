"""What a visitor can do. Each activity is made afresh for every visit."""

from mark1.panel.exhibit.activities.activity import Activity
from mark1.panel.exhibit.activities.beyond import Beyond
from mark1.panel.exhibit.activities.fooling import Fooling
from mark1.panel.exhibit.activities.story import Story
from mark1.panel.exhibit.activities.teaching import Teaching
from mark1.panel.exhibit.activities.trying import Trying

KINDS: dict[str, type[Activity]] = {"try": Trying, "teach": Teaching, "fool": Fooling, "beyond": Beyond, "story": Story}
