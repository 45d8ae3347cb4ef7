"""A real Home Assistant with our service as its conversation agent. Run it with Home Assistant's own Python.

Its arguments are an empty folder and our port on loopback. Each line in is {"text", "device", "expire"}, and
goes through an Assist pipeline. Each line out is the reply. Home Assistant is set up but never started, so it
opens no port and discovers nothing.
"""

import asyncio
import json
import sys

from homeassistant import auth, bootstrap, config_entries, core, loader, setup


async def install(folder, port):
    """Do what the owner does: add the Wyoming integration, then an assistant that uses it."""
    hass = core.HomeAssistant(folder)
    loader.async_setup(hass)
    hass.config.skip_pip = True
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    assert await setup.async_setup_component(hass, "homeassistant", {})
    flow = await hass.config_entries.flow.async_init("wyoming", context={"source": "user"})
    added = await hass.config_entries.flow.async_configure(
        flow["flow_id"], {"host": "127.0.0.1", "port": port}
    )
    assert added["title"] == "Tall Tale", added
    await hass.async_block_till_done()

    from homeassistant.components import assist_pipeline

    pipeline = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(hass, pipeline, conversation_engine="conversation.tall_tale")
    return hass


async def converse(hass, text, device, conversation):
    from homeassistant.components.assist_pipeline import pipeline
    from homeassistant.helpers import chat_session

    events = {}
    run = pipeline.PipelineRun(
        hass,
        context=core.Context(),
        pipeline=pipeline.async_get_pipeline(hass),
        start_stage=pipeline.PipelineStage.INTENT,
        end_stage=pipeline.PipelineStage.INTENT,
        event_callback=lambda event: events.update({event.type: event.data}),
    )
    with chat_session.async_get_chat_session(hass, conversation, context=run.context) as session:
        request = pipeline.PipelineInput(run=run, session=session, intent_input=text, device_id=device)
        await request.validate()
        await request.execute()
    assert "intent-end" in events, events
    return events["intent-end"]["intent_output"]


async def main(folder, port):
    hass = await install(folder, int(port))
    conversation = None
    while line := await asyncio.to_thread(sys.stdin.readline):
        turn = json.loads(line)
        result = await converse(hass, turn["text"], turn["device"], None if turn["expire"] else conversation)
        conversation = result["conversation_id"]
        reply = {
            "text": result["response"]["speech"]["plain"]["speech"],
            "handled": result["response"]["response_type"] != "error",
            "listening": result["continue_conversation"],
        }
        print(json.dumps(reply), flush=True)
    await hass.async_stop(force=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
