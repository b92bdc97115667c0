import logging

from django.apps import AppConfig


class ServicingConfig(AppConfig):
    name = "servicing"

    def ready(self) -> None:
        from actions.completion import action_ended
        from servicing.consumers.pushes import push_ended_action, push_hand_off
        from servicing.redaction.logs import mask_request_line
        from servicing.support.messages import hand_off_changed

        # Here, so that a worker process connects it too.
        action_ended.connect(push_ended_action)
        hand_off_changed.connect(push_hand_off)
        # Naming this logger in LOGGING would take its handler away.
        logging.getLogger("uvicorn.access").addFilter(mask_request_line)
