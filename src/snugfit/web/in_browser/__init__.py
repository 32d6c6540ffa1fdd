"""The page's back end on the static site, where Python runs in web workers."""
