from django.dispatch import Signal

# Someone else may have signed in as `person`, and taken an API token. Sent with the `by` who acts.
credentials_in_doubt = Signal()
