from django import template

from hotseat.http import troubles

register = template.Library()
register.simple_tag(troubles.recent, name="recent_troubles")
