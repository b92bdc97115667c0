from django.apps import AppConfig


class ServicingConfig(AppConfig):
    name = "servicing"

    def ready(self) -> None:
        from actions.completion import action_ended
        from servicing.consumers.pushes import push_ended_action

        # Here, so that a worker process connects it too.
        action_ended.connect(push_ended_action)
