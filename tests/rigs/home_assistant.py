"""A real Home Assistant with our service as its conversation agent. Run it with Home Assistant's own Python.

Its arguments are an empty folder, our port on loopback, and "ours" for our recogniser and voice. Otherwise
its own speech detector listens, a stand-in for speech-to-text gives the text, and nothing is spoken.

Each line in is {"text", "audio", "device", "expire"}. The audio, a file of 16 kHz samples, goes through an
Assist pipeline that prefers local commands, in a house with a lamp and a music player. With no audio the text
is typed. Each line out is the reply, or null if nothing was heard.
Home Assistant is set up but never started, so it opens no port and discovers nothing.
"""

import asyncio
import json
import sys
from pathlib import Path

import attr
from homeassistant import auth, bootstrap, config_entries, core, loader, setup
from homeassistant.helpers import area_registry, device_registry, entity_registry
from homeassistant.helpers.service_info.hassio import HassioServiceInfo
from wyoming.asr import Transcript
from wyoming.event import async_read_event, async_write_event
from wyoming.info import AsrModel, AsrProgram, Attribution, Info

SECOND = 32000  # bytes


class Scribe:
    """A Wyoming speech-to-text service that writes down whatever it has been told to."""

    text = ""

    async def serve(self, reader, writer):
        maker = Attribution("", "")
        model = AsrModel("scribe", maker, True, "", "", ["en"])
        while event := await async_read_event(reader):
            if event.type == "describe":
                await async_write_event(
                    Info([AsrProgram("Scribe", maker, True, "", "", [model])]).event(), writer
                )
            elif event.type == "audio-stop":
                await async_write_event(Transcript(self.text).event(), writer)
        writer.close()


async def install(folder, port, scribe_port, ours):
    """Do what the owner does: accept the app that was discovered, then make an assistant that uses it."""
    hass = core.HomeAssistant(folder)
    loader.async_setup(hass)
    hass.config.skip_pip = True
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    assert await setup.async_setup_component(hass, "homeassistant", {})
    flows = hass.config_entries.flow
    app = HassioServiceInfo({"uri": f"tcp://127.0.0.1:{port}"}, "Tall Tale", "local_talltale", "1")
    flow = await flows.async_init("wyoming", context={"source": "hassio"}, data=app)
    added = await flows.async_configure(flow["flow_id"], {})
    assert added["title"] == "Tall Tale", added
    flow = await flows.async_init("wyoming", context={"source": "user"})
    await flows.async_configure(flow["flow_id"], {"host": "127.0.0.1", "port": scribe_port})
    await hass.async_block_till_done()

    from homeassistant.components import assist_pipeline

    share_a_room(hass, added["result"].entry_id)
    await furnish(hass)
    voice = {"tts_engine": "tts.tall_tale", "tts_language": "en", "tts_voice": "talltale"}
    pipeline = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(
        hass,
        pipeline,
        conversation_engine="conversation.tall_tale",
        prefer_local_intents=True,
        stt_engine="stt.tall_tale" if ours else "stt.scribe",
        stt_language="en",
        **(voice if ours else {}),
    )
    return hass


def share_a_room(hass, entry):
    """Only beside the radio is "Play Fib" a song. The speaker's id must outlast a restart, so it is set."""
    devices, room = device_registry.async_get(hass), area_registry.async_get(hass).async_create("Kitchen")
    made = devices.async_get_or_create(config_entry_id=entry, identifiers={("wyoming", "speaker")})
    del devices._devices[made.id]
    devices._devices["kitchen"] = attr.evolve(made, id="kitchen", area_id=room.id)
    entities = entity_registry.async_get(hass)
    radio = entities.async_get_or_create("media_player", "rig", "radio", suggested_object_id="radio")
    entities.async_update_entity(radio.entity_id, area_id=room.id)


async def furnish(hass):
    from homeassistant.components.media_player import BrowseMedia, SearchMedia
    from homeassistant.components.media_player import MediaPlayerEntityFeature as Can

    assert await setup.async_setup_component(hass, "media_player", {})
    await hass.async_block_till_done()
    hass.states.async_set(
        "media_player.radio", "idle", {"supported_features": Can.SEARCH_MEDIA | Can.PLAY_MEDIA}
    )
    hass.states.async_set("light.lamp", "off", {"friendly_name": "lamp"})

    async def turn_on(call):
        hass.states.async_set("light.lamp", "on", {"friendly_name": "lamp"})

    async def search(call):
        """It has a song for any words, as a streaming service does."""
        title, kind = call.data["search_query"], {"media_class": "track", "media_content_type": "music"}
        song = BrowseMedia(title=title, media_content_id=title, can_play=True, can_expand=False, **kind)
        return {"media_player.radio": SearchMedia(result=[song])}

    register = hass.services.async_register
    register("light", "turn_on", turn_on)
    register("media_player", "search_media", search, supports_response=core.SupportsResponse.ONLY)
    register("media_player", "play_media", lambda call: None)


async def microphone(audio):
    """The audio, and then more silence than Home Assistant will wait through."""
    audio += bytes(16 * SECOND)
    for start in range(0, len(audio), 1024):
        yield audio[start : start + 1024]
        await asyncio.sleep(0)


async def converse(hass, turn, conversation_id, sound):
    """The conversation's result, and what else happened. Our voice goes to the file `sound`, if any."""
    from homeassistant.components import assist_pipeline, conversation, stt, tts

    if turn["audio"] is None:
        who = {"agent_id": "conversation.tall_tale", "device_id": turn["device"]}
        typed = await conversation.async_converse(hass, turn["text"], conversation_id, core.Context(), **who)
        return typed.as_dict(), {}
    events = {}
    await assist_pipeline.async_pipeline_from_audio_stream(
        hass,
        context=core.Context(),
        event_callback=lambda event: events.update({event.type: event.data}),
        stt_metadata=stt.SpeechMetadata("en", "wav", "pcm", 16, 16000, 1),
        stt_stream=microphone(Path(turn["audio"]).read_bytes()),
        conversation_id=conversation_id,
        device_id=turn["device"],
        tts_audio_output="wav",
        end_stage=assist_pipeline.PipelineStage.TTS if sound else assist_pipeline.PipelineStage.INTENT,
    )
    assert "stt-start" in events, events
    if events.get("error", {}).get("code") == "stt-no-text-recognized" or not (
        sound or "stt-vad-start" in events
    ):
        return None, {}
    assert "intent-end" in events and "error" not in events, events
    if "tts-end" in events:
        stream = tts.async_get_stream(hass, events["tts-end"]["tts_output"]["token"])
        sound.write_bytes(b"".join([chunk async for chunk in stream.async_stream_result()]))
    more = {"local": events["intent-end"]["processed_locally"], "lamp": hass.states.get("light.lamp").state}
    return events["intent-end"]["intent_output"], more | {"heard": events["stt-end"]["stt_output"]["text"]}


async def main(folder, port, whose=""):
    scribe, sound = Scribe(), Path(folder, "reply.wav") if whose == "ours" else None
    listener = await asyncio.start_server(scribe.serve, "127.0.0.1", 0)
    hass = await install(folder, int(port), listener.sockets[0].getsockname()[1], bool(sound))
    conversation_id = None
    while line := await asyncio.to_thread(sys.stdin.readline):
        turn = json.loads(line)
        scribe.text = turn["text"]
        result, more = await converse(hass, turn, None if turn["expire"] else conversation_id, sound)
        if result is None:
            print("null", flush=True)
            continue
        conversation_id = result["conversation_id"]
        reply = {
            "text": result["response"]["speech"].get("plain", {}).get("speech", ""),
            "handled": result["response"]["response_type"] != "error",
            "listening": result["continue_conversation"],
        }
        print(json.dumps(reply | more), flush=True)
    await hass.async_stop(force=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
