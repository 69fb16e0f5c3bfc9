"""The pictures of notebook 06: more features than rows, copied columns, and the elastic net."""

from lecture_lib.scenes.elastic_net.copies import grouping, inflation, lottery, split
from lecture_lib.scenes.elastic_net.diamond import rounded_diamond
from lecture_lib.scenes.elastic_net.wide import ceiling, past_the_ceiling

__all__ = ["ceiling", "grouping", "inflation", "lottery", "past_the_ceiling", "rounded_diamond", "split"]
