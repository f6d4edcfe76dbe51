"""The plain form is the compact solver's own."""

from ...compact import reduce as reduce
